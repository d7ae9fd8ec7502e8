#include "shelf.h"

#include "cli/failure.h"
#include "cli/folders.h"
#include "cli/messages.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define FOLDER "battles"

static char *path_in(const char *folder, const char *name) {
    char *path = NULL;
    return required(asprintf(&path, "%s/%s", folder, name) < 0 ? NULL : path);
}

void shelf_clear(struct shelf *shelf) {
    while (shelf->count)
        free(shelf->games[--shelf->count].path);
}

/* Takes over `path`. */
static void insert(struct shelf *shelf, char *path, time_t played) {
    int at = shelf->count;
    while (at && shelf->games[at - 1].played <= played)
        at--;
    if (at == SHELF_ROOM) {
        free(path);
        return;
    }
    if (shelf->count == SHELF_ROOM)
        free(shelf->games[--shelf->count].path);
    memmove(&shelf->games[at + 1], &shelf->games[at],
            (size_t)(shelf->count++ - at) * sizeof *shelf->games);
    shelf->games[at] = (struct shelved_game){path, played};
}

static int is_save(const struct dirent *entry) {
    return fnmatch("*.json", entry->d_name, FNM_PERIOD) == 0;
}

void shelf_read(struct shelf *shelf) {
    char *folder = NULL;
    struct dirent **entries = NULL;
    zoe_error err;
    shelf_clear(shelf);
    if (user_path(DATA_FOLDER, FOLDER, &folder, &err) != ZOE_OK)
        return;
    int count = scandir(folder, &entries, is_save, alphasort);
    for (int i = 0; i < count; i++) {
        char *path = path_in(folder, entries[i]->d_name);
        struct stat facts;
        if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode))
            insert(shelf, path, facts.st_mtime);
        else
            free(path);
        free(entries[i]);
    }
    free(entries);
    free(folder);

    for (struct shelved_game *game = shelf->games; game < shelf->games + shelf->count; game++) {
        struct saved_game saved;
        game->readable = saved_game_load(game->path, &saved, &err) == ZOE_OK;
        if (game->readable) {
            game->lineup = saved.transcript.lineup;
            game->position = saved.position;
        }
    }
}

zoe_status shelf_keep(const struct transcript *transcript, char **path, zoe_error *err) {
    if (*path)
        return transcript_save(transcript, *path, true, err);
    char *folder = NULL;
    TRY(user_path(DATA_FOLDER, FOLDER, &folder, err));
    mkdir(folder, S_IRWXU); /* if that fails, the save says why */
    /* A game that starts in the same second as another takes the next second's name. */
    zoe_status status = ZOE_E_EXISTS;
    for (time_t when = time(NULL); status == ZOE_E_EXISTS; when++) {
        char name[64];
        strftime(name, sizeof name, "%Y-%m-%d-%H%M%S.json", localtime_r(&when, &(struct tm){0}));
        char *fresh = path_in(folder, name);
        status = transcript_save(transcript, fresh, false, err);
        if (status == ZOE_OK)
            *path = fresh;
        else
            free(fresh);
    }
    free(folder);
    return status;
}
