/* Linked with a program in C or C++, this says in which line of its source it is found most often.
   The leak sanitizer's library turns addresses into lines. Only Linux has that. */
#include <execinfo.h>
#include <sanitizer/common_interface_defs.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { MOST_SAMPLES = 200, MICROSECONDS_APART = 10000, DEPTH = 24, MOST_LINES = 1 << 16 };
static void *stacks[MOST_SAMPLES][DEPTH];
static int depths[MOST_SAMPLES], samples, hits[MOST_LINES];

/* The time in a library goes to the line that called it. The first two calls are the signal's own. */
static int line_of(int sample) {
    for (int call = 2; call < depths[sample]; call++) {
        /* The library steps back from a return address, but the interrupted instruction is none. */
        char places[8192] = "", *address = (char *)stacks[sample][call] + (call == 2);
        __sanitizer_symbolize_pc(address, "/%s:%l", places, sizeof places - 1);
        /* There is one place for each inlined call, the innermost first. */
        for (char *place = places; *place; place += strlen(place) + 1)
            if (strstr(place, "/main.c:") || strstr(place, "/main.cpp:"))
                return atoi(strrchr(place, ':') + 1) % MOST_LINES;
    }
    return 0;
}

static void finish(void) {
    signal(SIGPROF, SIG_IGN);
    int worst = 0;
    for (int sample = 0; sample < samples; sample++) {
        int line = line_of(sample);
        if (line > 0 && ++hits[line] > hits[worst]) worst = line;
    }
    if (samples >= 20) dprintf(2, "\nline %d takes %d%%\n", worst, 100 * hits[worst] / samples);
    _exit(0);
}

static void take_sample(int number) {
    (void)number;
    depths[samples] = backtrace(stacks[samples], DEPTH);
    if (++samples == MOST_SAMPLES) finish();
}

__attribute__((constructor)) static void start(void) {
    /* The first call of each loads what it needs, which must not happen within a signal's handler. */
    depths[0] = backtrace(stacks[0], DEPTH);
    line_of(0);
    struct itimerval timer = {{0, MICROSECONDS_APART}, {0, MICROSECONDS_APART}};
    signal(SIGPROF, take_sample);
    setitimer(ITIMER_PROF, &timer, NULL);
    atexit(finish);
}
