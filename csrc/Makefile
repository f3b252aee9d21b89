# Builds libholdcurve.a with no Python. CC, CFLAGS and OUT may be set on the command line.
include flags.mk

OUT = ../build/c
ISAS = baseline $(if $(filter __x86_64__,$(shell $(CC) $(CFLAGS) -dM -E holdcurve.h)),avx2 avx512)
HEADERS = holdcurve.h flags.mk $(wildcard core/*.h core/*.def simd/*.h ../shaders/*.glsl)
COMPILE = $(CC) $(common) -fPIC -I. -I../shaders $(CFLAGS)

CORE = $(patsubst %.c,$(OUT)/%.o,$(wildcard core/*.c))
KERNELS = $(foreach isa,$(ISAS),$(patsubst simd/%.c,$(OUT)/simd/%.$(isa).o,$(wildcard simd/*.c)))

$(OUT)/libholdcurve.a: $(CORE) $(KERNELS)
	$(AR) rcs $@ $^

.PHONY: example
example: $(OUT)/example

$(OUT)/example: example.c $(OUT)/libholdcurve.a
	$(CC) -std=c11 $(CFLAGS) $^ -lm -o $@

$(OUT)/core/%.o: core/%.c $(HEADERS)
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

# Each file of simd/ is compiled once for each instruction set.
define KERNEL_RULE
$(OUT)/simd/%.$(1).o: simd/%.c $(HEADERS)
	@mkdir -p $$(@D)
	$(COMPILE) -DHC_ISA=$(1) $($(1)) -c $$< -o $$@
endef
$(foreach isa,$(ISAS),$(eval $(call KERNEL_RULE,$(isa))))
