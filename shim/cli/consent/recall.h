/* Keeps an opt-out in force when its file or its folder is no longer where it was. */
#pragma once

#include "rules.h"

/* Takes in the remembered lists, and adds the configuration's opt-outs to them. */
void recall_at_start(struct rules *rules);
/* The place's project file opts out. */
void recall_note_project(struct rules *rules, struct place *folder);
/* An opt-out covers the place, and is to go on doing so when the place is gone. */
void recall_note_workdir(struct rules *rules, struct place *folder);
/* Opts the place out if it is a remembered folder under a new name. */
void recall_if_moved(struct rules *rules, struct place *place);
