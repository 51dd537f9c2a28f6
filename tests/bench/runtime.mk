MEASURE_RUNTIME = $(BUILD)/tests/bench/measure_runtime

bench: $(MEASURE_RUNTIME)

$(MEASURE_RUNTIME): %: %.o $(BUILD)/tests/lib/runtime/world.o $(BUILD)/tests/sim65/engine_rig.o \
		$(BUILD)/tests/sim65/engine_columns.o $(LIBRARY) | $(BUILD)/sim65/engine/engine.sim
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

-include $(MEASURE_RUNTIME).d
