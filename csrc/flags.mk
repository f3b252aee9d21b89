# How gcc and clang build the library. The Makefile, setup.py and ./run all read these lines.
# No -ffast-math and no -march=native: results must not depend on the machine that builds.
common = -std=c11 -O3 -Wall -fno-math-errno -fno-trapping-math -ffp-contract=off
avx2 = -mavx2 -mfma
avx512 = -mfma -mavx512f -mavx512dq -mavx512bw -mavx512vl -mprefer-vector-width=512
