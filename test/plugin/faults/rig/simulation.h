/* The plugin's clocks, simulated. Time stands still while any of its threads has work, and then
 * jumps to the next deadline. So an hour takes a moment, and the machine's load changes nothing.
 * Sockets stay real, and so does libcurl's own timeout. */
#pragma once

#include "base/clock.h"

/* Call it before init. Until then the clocks are real. */
void simulation_start(void);
int64_t simulated_now(void);
int64_t simulated_wall(void);
void jump_wall_clock(int64_t by);

/* Returns when that much time has passed, and the plugin has nothing left to do. */
void pass_time(int64_t duration);

/* Between these two, time passes whenever the caller waits too. Returns how much did. */
void stopwatch_start(void);
int64_t stopwatch_stop(void);

/* From now on, a thread that waits for the network no longer holds time back. */
void expect_hung_network(void);

/* Blocks one of the plugin's threads until end_stalls, while time goes on. */
void stall(void);
size_t n_stalled(void);
void end_stalls(void);

/* One more thread, or one fewer, has work. */
void simulation_join(void);
void simulation_leave(void);
