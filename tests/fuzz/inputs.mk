# fuzz_project starts from small project files, and takes its words from their schema.
FUZZ_SEEDS_project = tests/fuzz/projects tests/corpus/projects
fuzz-project: FUZZ_FLAGS += -dict=$(FUZZ_BUILD)/project.dict
fuzz-project: $(BUILD)/fuzz/project.dict

$(BUILD)/fuzz/project.dict: schemas/project.schema.json lib/project/kinds.c
	@mkdir -p $(@D)
	@grep -oh '"[a-z0-9_]\{1,\}"' $^ | sort -u > $@

# fuzz_pack's input is a list of edits, and short lists get furthest.
fuzz-pack: FUZZ_FLAGS += -max_len=96 -len_control=0
