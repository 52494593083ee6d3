/* The allocations, by name, that are to be compared with their pods. No two threads work on one at a time. */
#pragma once

#include <stdbool.h>

typedef struct Agenda Agenda;

/* It starts paused. */
Agenda *agenda_new(void);
void agenda_free(Agenda *agenda);

/* Nothing else is begun while an urgent one waits or is worked on, so what runs already is counted before
 * more is let in. */
void agenda_add(Agenda *agenda, const char *key, bool urgent);
void agenda_set_paused(Agenda *agenda, bool paused);
bool agenda_is_paused(Agenda *agenda);
void agenda_stop(Agenda *agenda);

/* Waits for the next; NULL once it is stopped. Hand it back to agenda_finish, which has a failure tried again
 * soon. */
char *agenda_take(Agenda *agenda);
void agenda_finish(Agenda *agenda, char *key, bool succeeded);
