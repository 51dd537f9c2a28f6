# `make fuzz` runs each tests/fuzz/fuzz_NAME.c for FUZZ_SECONDS, and `make fuzz-NAME` runs one.
# A target starts from the folders in FUZZ_SEEDS_NAME, and takes words from tests/fuzz/NAME.dict if
# there is one. Its corpus and what it finds are kept in $(FUZZ_BUILD)/NAME.

FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(sort $(wildcard tests/fuzz/fuzz_*.c)))
FUZZERS = $(FUZZ_NAMES:%=$(BUILD)/tests/fuzz/fuzz_%)

FUZZ_SEEDS_map = tests/data/tiled tests/data/images

.PHONY: fuzz fuzzers $(FUZZ_NAMES:%=fuzz-%)

fuzz: $(FUZZ_NAMES:%=fuzz-%)

fuzzers:
	@$(MAKE) -s BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
		$(FUZZ_NAMES:%=$(FUZZ_BUILD)/tests/fuzz/fuzz_%)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/$*/corpus $(FUZZ_BUILD)/scratch
	$(FUZZ_BUILD)/tests/fuzz/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -timeout=30 \
		-artifact_prefix=$(FUZZ_BUILD)/$*/ $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
		$(FUZZ_FLAGS) $(FUZZ_BUILD)/$*/corpus $(FUZZ_SEEDS_$*)

$(FUZZERS): %: %.o $(LIBRARY)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBS)

-include $(FUZZERS:=.d)
