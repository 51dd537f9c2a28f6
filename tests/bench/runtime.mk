MEASURE_RUNTIME = $(BUILD)/tests/bench/measure_runtime

bench: $(MEASURE_RUNTIME)

$(MEASURE_RUNTIME): %: %.o $(BUILD)/tests/lib/runtime/world.o $(BUILD)/tests/sim65/engine_rig.o \
		$(BUILD)/tests/sim65/engine_columns.o $(BUILD)/tests/lib/runtime/crowds.o \
		$(BUILD)/tests/sim65/engine6502_rig.o $(LIBRARY) \
		| $(BUILD)/sim65/engine/engine.sim $(BUILD)/sim65/engine6502/plain.sim
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

-include $(MEASURE_RUNTIME).d
