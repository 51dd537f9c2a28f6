/* The DOS player: one screen after another, each a loop of ticks. */
#include "player.h"

#include "options.h"

/* How long the end of an attempt stays on show, and how many lost ticks a slow machine makes up
 * for by not drawing them. */
enum { REST_TICKS = 60, MOST_OWED = 4 };

static struct options options;
static bool is_scripted, is_over;
static uint32_t ticks, missed, owed;
static uint32_t coins; /* from the levels that were finished */

static void draw(const char *caption, bool bare) {
    scene_draw_cells();
    if (!bare) {
        scene_draw_objects();
        scene_draw_captions(coins + STATE.coins, caption);
    }
    const unsigned lost = screen_flip(options.paced);
    missed += lost;
    owed = LEAST(lost, MOST_OWED);
}

/* Each page takes longer than a frame to fill, so the clock starts once both are. */
static void begin_screen(void) {
    screen_forget();
    video_rest();
    if (options.paced) {
        draw(NULL, false);
        video_rest();
    }
}

/* Shows the tick that was just played, if anyone is to see it. */
static void end_tick(const char *caption) {
    ticks++;
    if (options.frames) {
        is_over = ticks == options.frames;
    } else {
        is_over = options.replay && (!replay_has_more() || STATE.outcome != LEDGE_PLAYING);
    }
    if (options.shot && (ticks % options.shot == 0 || is_over)) {
        draw(caption, options.bare);
        shot_write(ticks);
        video_rest();
    } else if (owed) {
        owed--;
    } else if (options.paced || options.draw) {
        draw(caption, false);
    }
}

/* Holds the game until P is pressed again, and returns any other command. */
static enum command hold(const char *caption) {
    enum command command = COMMAND_NONE;
    while (command == COMMAND_NONE) {
        draw(caption, false);
        command = input_command();
    }
    input_pad();
    return command == COMMAND_PAUSE ? COMMAND_NONE : command;
}

/* A command that ends the attempt, or none. */
static enum command take_command(void) {
    enum command command = input_command();
    if (command == COMMAND_PAUSE) {
        command = hold("PAUSED");
    }
    while (command == COMMAND_CALIBRATE) {
        const bool found = input_calibrate();
        video_rest();
        command = hold(found ? "JOYSTICK CENTRED. P GOES ON" : "NO JOYSTICK. P GOES ON");
    }
    return is_over ? COMMAND_QUIT : command;
}

static enum command play_attempt(void) {
    static const char *const outcomes[] = {[LEDGE_PLAYING] = "still playing after",
                                           [LEDGE_DIED] = "died on",
                                           [LEDGE_FINISHED] = "finished on"};
    enum command command = COMMAND_NONE;
    uint32_t frame = 0;
    is_over = is_scripted && !replay_has_more() && !options.frames;
    while (STATE.outcome == LEDGE_PLAYING && (command = take_command()) == COMMAND_NONE) {
        is_scripted = is_scripted && replay_has_more();
        const uint8_t pad = is_scripted ? replay_pad() : input_pad();
        /* A level with no start cannot be finished, so a stick needs another way on. */
        if (!is_scripted && LEVEL.objects.start == LEDGE_NONE && frame &&
            pad & ~STATE.pad & (LEDGE_PAD_START | LEDGE_PAD_JUMP)) {
            command = COMMAND_NEXT;
            break;
        }
        ledge_step(pad);
        scene_note_changes();
        trace_frame(++frame);
        end_tick(NULL);
    }
    is_scripted = false;
    TRACE(outcomes[STATE.outcome], " frame ", text_of(frame, 10, 1));
    return command;
}

static enum command show_ending(const char *caption) {
    enum command command = COMMAND_NONE;
    video_rest();
    for (int i = 0; i < REST_TICKS && (command = take_command()) == COMMAND_NONE; i++) {
        end_tick(caption);
    }
    return is_over ? COMMAND_QUIT : command;
}

/* Plays a level until it is finished or left, and returns the one to go on with. */
static unsigned play_level(unsigned level) {
    const unsigned count = (unsigned)loader.level_count;
    enum command command = COMMAND_RESTART;
    unsigned next = level;
    pack_load(level);
    while (command == COMMAND_RESTART || (command == COMMAND_NONE && STATE.outcome == LEDGE_DIED)) {
        if (ticks) {
            TRACE("level ", pack_level_name(level));
        }
        ledge_start();
        begin_screen();
        command = play_attempt();
        if (command == COMMAND_NONE && STATE.outcome == LEDGE_DIED) {
            command = show_ending("TRY AGAIN");
        } else if (command == COMMAND_NONE) {
            next = pack_next_level(level);
            command = show_ending(next < count ? "WELL DONE!" : "THE END");
        }
    }
    is_over = command == COMMAND_QUIT;
    if (command == COMMAND_NONE) {
        coins = next < count ? coins + STATE.coins : 0;
        return next % count;
    }
    return (level + (command == COMMAND_PREVIOUS ? count - 1 : 1)) % count;
}

/* By its name, or else by its place in the build, from 1. */
static unsigned first_level(void) {
    const char *name = options.replay ? replay_open(options.replay) : NULL;
    name = options.level ? options.level : name;
    unsigned level = name ? pack_find_level(name) : 0;
    if (options.level && level == loader.level_count) {
        level = text_number(name) - 1;
    }
    if (name && level >= loader.level_count) {
        FAIL(STATUS_FAULT, "The game has no level \"", name, "\". Its first is \"",
             pack_level_name(0), "\".");
    }
    return level;
}

int main(void) {
    options = options_read();
    handlers_install();
    pack_open();
    unsigned level = first_level();
    is_scripted = options.replay != NULL;
    if (options.trace) {
        trace_open(options.trace);
    }
    if (options.paced && !options.no_joystick) {
        input_calibrate();
    }
    video_open();
    while (!is_over) {
        level = play_level(level);
    }
    trace_close();
    if (options.paced && (options.replay || options.frames)) {
        FAIL(STATUS_DONE, "Missed retraces: ", text_of(missed, 10, 1));
    }
    leave(STATUS_DONE);
}
