/* Events become changes to the bridge. */
#ifndef BATTLE_INPUT_INPUT_H
#define BATTLE_INPUT_INPUT_H

#include "battle/screen/bridge.h"

/* `self` is a bridge. */
void battle_handle(void *self, const struct ui_event *event);

/* Its parts. */
void battle_setup_key(struct bridge *bridge, int key);
void battle_order_key(struct bridge *bridge, int key);
void battle_order_mouse(struct bridge *bridge, const struct ui_event *event);
void battle_open_dialog(struct bridge *bridge, enum dialog dialog);
/* Returns a key that the answer stands for, or 0. */
int battle_dialog_event(struct bridge *bridge, const struct ui_event *event);
void battle_open_file(struct bridge *bridge, const char *path, bool shelved);

#endif
