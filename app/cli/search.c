/* zoe search: takes the census of random soups. */
#include "cli/folders.h"
#include "haul_files.h"
#include "output.h"
#include "search_report.h"
#include "search_screen.h"
#include "values.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_SOUPS 100000
#define DEFAULT_CHECKPOINT_SECONDS 10
#define TICK_SECONDS 0.2

enum { SOUPS, ROOT, SYMMETRY, SHARD, RULE, HTML, CHECKPOINT_EVERY };

struct expedition {
    const struct call *call;
    zoe_search_plan plan;
    char new_root[ZOE_NEW_ROOT_SIZE];
    double checkpoint_seconds;
    char *checkpoint; /* its path; NULL if there is nowhere for one */
    bool is_beside;   /* the checkpoint is beside the haul, and not in the state folder */
    int lock;         /* on the haul's path; or -1 */
    zoe_haul *saved, *start;
    struct search_screen screen;
};

static bool parse_number(const char *text, uint64_t *out, zoe_error *err) {
    zoe_int *count = NULL;
    int64_t number = INT64_MAX;
    bool is_count = parse_count(text, false, &count, err);
    if (is_count)
        zoe_int_get(count, &number);
    zoe_int_free(count);
    *out = (uint64_t)number;
    return is_count;
}

static bool parse_shard(const char *text, zoe_search_plan *plan) {
    char *copy = required(strdup(text)), *slash = strchr(copy, '/');
    zoe_error err;
    if (slash)
        *slash = '\0';
    bool parsed = slash && parse_number(copy, &plan->shard, &err) &&
                  parse_number(slash + 1, &plan->shards, &err);
    free(copy);
    return parsed;
}

static enum outcome read_options(struct expedition *expedition) {
    const char *const *own = expedition->call->options->own;
    zoe_search_plan *plan = &expedition->plan;
    *plan = (zoe_search_plan){own[RULE] ? own[RULE] : "B3/S23",
                              own[SYMMETRY] ? own[SYMMETRY] : "C1",
                              own[ROOT],
                              DEFAULT_SOUPS,
                              1,
                              1};
    expedition->checkpoint_seconds = DEFAULT_CHECKPOINT_SECONDS;
    zoe_error err;
    if (own[SOUPS] && !parse_number(own[SOUPS], &plan->soups, &err))
        return COMPLAIN(BAD_USAGE, "--soups: %s", err.message);
    if (own[SHARD] && !parse_shard(own[SHARD], plan))
        return COMPLAIN(BAD_USAGE, "--shard: \"%s\" is not written like 3/16", own[SHARD]);
    if (own[SHARD] && !(own[ROOT] && own[SOUPS]))
        return COMPLAIN(BAD_USAGE, "--shard needs --seed and --soups, the same for every shard");
    if (own[CHECKPOINT_EVERY] &&
        !parse_seconds(own[CHECKPOINT_EVERY], &expedition->checkpoint_seconds, &err))
        return COMPLAIN(BAD_USAGE, "--checkpoint-every: %s", err.message);
    return DONE;
}

/* A second search with the same output would share the first one's checkpoint. */
static enum outcome lock_output(struct expedition *expedition) {
    const char *output = expedition->call->options->output;
    zoe_error err;
    if (!output || is_stream(output) || zoe_path_lock(output, &expedition->lock, &err) == ZOE_OK)
        return DONE;
    return err.status == ZOE_E_EXISTS
               ? COMPLAIN(BAD_INPUT, "%s: another search is running with this output", output)
               : complain_about(output, &err);
}

/* NULL unless the haul goes to a plain file, whose name has room for the ending. */
static char *checkpoint_beside(const char *output) {
    char *path = NULL;
    if (!output || is_stream(output))
        return NULL;
    path = required(asprintf(&path, "%s.checkpoint", output) < 0 ? NULL : path);
    if (access(path, F_OK) == 0 || errno != ENAMETOOLONG)
        return path;
    free(path);
    return NULL;
}

/* In the user's own folder, under a name that only the same search has. */
static char *checkpoint_for(const zoe_search_plan *plan, zoe_haul *start) {
    zoe_haul_contents haul = zoe_haul_view(start);
    char description[1024], name[64], *path = NULL;
    snprintf(description, sizeof description, "%s %s %" PRIu64 " %" PRIu64 "/%" PRIu64 " %s",
             haul.rule, haul.symmetry, plan->soups, plan->shard, plan->shards, haul.root);
    uint64_t hash = UINT64_C(0xcbf29ce484222325); /* FNV-1a */
    for (const char *c = description; *c; c++)
        hash = (hash ^ (unsigned char)*c) * UINT64_C(0x100000001b3);
    snprintf(name, sizeof name, "search-%016" PRIx64 ".checkpoint", hash);
    zoe_error err;
    if (user_path(STATE_FOLDER, name, &path, &err) != ZOE_OK)
        say("there will be no checkpoints, unless you give -o: %s", err.message);
    return path;
}

static enum outcome load_checkpoint(struct expedition *expedition) {
    const char *path = expedition->checkpoint;
    if (!path || access(path, F_OK) != 0)
        return DONE;
    enum outcome outcome = haul_load(expedition->call, path, &expedition->saved);
    return outcome == BAD_INPUT && expedition->call->options->given[OPTION_FORCE] ? DONE : outcome;
}

/* Without --seed, the root is that of any checkpoint that is loaded, or else a new one. */
static enum outcome prepare_start(struct expedition *expedition) {
    zoe_search_plan *plan = &expedition->plan;
    zoe_error err;
    plan->root = expedition->call->options->own[ROOT];
    if (!plan->root && expedition->saved)
        plan->root = zoe_haul_view(expedition->saved).root;
    if (!plan->root && zoe_new_root(expedition->new_root, &err) != ZOE_OK)
        return COMPLAIN(BAD_INPUT, "%s", err.message);
    plan->root = plan->root ? plan->root : expedition->new_root;
    zoe_status status = zoe_search_prepare(expedition->call->ctx, plan, &expedition->start, &err);
    return status == ZOE_OK
               ? DONE
               : COMPLAIN(status == ZOE_E_MEMORY ? HIT_LIMIT : BAD_USAGE, "%s", err.message);
}

static enum outcome resume(struct expedition *expedition) {
    zoe_error err;
    if (zoe_search_resume(expedition->start, expedition->saved, &err) == ZOE_OK)
        return DONE;
    if (!expedition->call->options->given[OPTION_FORCE] || err.status == ZOE_E_MEMORY)
        return COMPLAIN(outcome_of(err.status),
                        "%s is from another search: %s. Finish that, or give --force to replace it",
                        expedition->checkpoint, err.message);
    zoe_haul_free(expedition->saved);
    zoe_haul_free(expedition->start);
    expedition->saved = expedition->start = NULL;
    return prepare_start(expedition);
}

static enum outcome prepare(struct expedition *expedition) {
    const struct options *options = expedition->call->options;
    PROCEED(lock_output(expedition));
    expedition->checkpoint = checkpoint_beside(options->output);
    expedition->is_beside = expedition->checkpoint != NULL;
    if (expedition->is_beside)
        PROCEED(output_check(expedition->checkpoint));
    PROCEED(load_checkpoint(expedition));
    PROCEED(prepare_start(expedition));
    if (!expedition->is_beside) {
        expedition->checkpoint = checkpoint_for(&expedition->plan, expedition->start);
        PROCEED(load_checkpoint(expedition));
    }
    if (expedition->saved)
        PROCEED(resume(expedition));
    PROCEED(haul_check_search_outputs(expedition->call, options->own[HTML], expedition->start));
    if (expedition->saved && !options->given[OPTION_QUIET])
        say("going on after the %s soups in %s",
            grouped(zoe_haul_view(expedition->start).soups).text, expedition->checkpoint);
    return DONE;
}

/* The lock does not reach other machines, so the file may have become another search's. */
static zoe_status check_checkpoint(const struct expedition *expedition, const zoe_haul *haul,
                                   zoe_error *err) {
    return haul_check_replacing(expedition->call, expedition->checkpoint, haul, zoe_haul_includes,
                                err);
}

/* A failure is told, but is no reason to give up the search. */
static bool save_checkpoint(struct expedition *expedition, zoe_haul *haul) {
    if (!expedition->checkpoint)
        return false;
    zoe_error err;
    zoe_status status = check_checkpoint(expedition, haul, &err);
    /* In the state folder, only a run of the same search that is further on has the same name. */
    if (status == ZOE_E_EXISTS && !expedition->is_beside)
        return true;
    if (status == ZOE_OK)
        status = zoe_haul_save(haul, expedition->checkpoint, ZOE_HAUL_TEXT, &err);
    if (status != ZOE_OK) {
        search_screen_clear(&expedition->screen);
        complain_about(expedition->checkpoint, &err);
    }
    return status == ZOE_OK;
}

static void save_progress(struct expedition *expedition, zoe_search *search) {
    zoe_haul *haul = NULL;
    zoe_error err;
    if (zoe_search_haul(search, &haul, &err) != ZOE_OK) {
        search_screen_clear(&expedition->screen);
        complain_about(expedition->checkpoint, &err);
    } else if (zoe_haul_view(haul).soups) {
        save_checkpoint(expedition, haul);
    }
    zoe_haul_free(haul);
}

static zoe_status follow(struct expedition *expedition, zoe_search *search,
                         zoe_search_progress *progress, zoe_error *err) {
    zoe_job *job = expedition->call->work;
    double every = expedition->checkpoint_seconds, due = zoe_job_seconds(job) + every;
    zoe_status status = ZOE_OK;
    while (!progress->ended) {
        status =
            zoe_search_wait(search, every < TICK_SECONDS ? every : TICK_SECONDS, progress, err);
        tell_of_gpu_failure(expedition->call->ctx, &expedition->screen.has_line);
        search_screen_update(&expedition->screen, search, *progress, zoe_job_seconds(job));
        if (!progress->ended && expedition->checkpoint && zoe_job_seconds(job) >= due) {
            save_progress(expedition, search);
            due = zoe_job_seconds(job) + every;
        }
    }
    search_screen_clear(&expedition->screen);
    return status;
}

/* For a haul that is not in its output. Returns whether it is in the checkpoint. */
static bool keep_haul(struct expedition *expedition, zoe_haul *haul, bool is_partial) {
    const char *output = expedition->call->options->output;
    if (save_checkpoint(expedition, haul))
        return true;
    haul_save_spare(output ? output : "-", haul, is_partial);
    return false;
}

static void pause_search(struct expedition *expedition, zoe_haul *haul) {
    if (!zoe_haul_view(haul).soups || !keep_haul(expedition, haul, true))
        return;
    bool needs_root = !expedition->call->options->own[ROOT] && !expedition->is_beside;
    say("their haul is in %s; the same command%s%s goes on from there", expedition->checkpoint,
        needs_root ? " with --seed " : "", needs_root ? expedition->plan.root : "");
}

static enum outcome finish(struct expedition *expedition, zoe_haul *haul) {
    const struct options *options = expedition->call->options;
    double seconds = zoe_job_seconds(expedition->call->work);
    uint64_t soups = zoe_haul_view(haul).soups - expedition->screen.start.soups;
    enum outcome outcome = haul_save_outputs(expedition->call, options->own[HTML], haul);
    if (outcome == DONE)
        outcome = haul_show(options, options->own[HTML], haul);
    if (outcome != DONE && keep_haul(expedition, haul, false))
        say("the haul is safe in %s", expedition->checkpoint);
    if (outcome == DONE && expedition->checkpoint &&
        check_checkpoint(expedition, haul, NULL) == ZOE_OK)
        unlink(expedition->checkpoint);
    const char *gpu = zoe_context_gpu(expedition->call->ctx);
    if (outcome == DONE && expedition->screen.is_terminal && !options->given[OPTION_QUIET])
        fprintf(stderr, "Took %.1f s: %s soups a second%s%s\n", seconds,
                grouped((uint64_t)((double)soups / seconds)).text, gpu ? ", with " : "",
                gpu ? gpu : "");
    return outcome;
}

static enum outcome see_through(struct expedition *expedition, zoe_search *search) {
    zoe_search_progress progress = {0};
    zoe_error err;
    zoe_status status = follow(expedition, search, &progress, &err);
    if (status != ZOE_OK)
        say("%s after %s of %s soups", err.message, grouped(progress.done).text,
            grouped(progress.total).text);
    /* A haul is small, and must be saved even if the search has used up the budget. */
    zoe_context_set_max_memory(expedition->call->ctx, SIZE_MAX);
    zoe_haul *haul = NULL;
    if (zoe_search_haul(search, &haul, &err) != ZOE_OK)
        return COMPLAIN(outcome_of(err.status), "%s", err.message);
    enum outcome outcome = outcome_of(status);
    if (status == ZOE_OK)
        outcome = finish(expedition, haul);
    else
        pause_search(expedition, haul);
    zoe_haul_free(haul);
    return outcome;
}

static enum outcome explore(struct expedition *expedition) {
    const struct options *options = expedition->call->options;
    PROCEED(read_options(expedition));
    PROCEED(haul_check_outputs(options, options->own[HTML]));
    PROCEED(prepare(expedition));
    expedition->screen = search_screen_open(expedition->start, options->given[OPTION_QUIET]);
    zoe_search *search = NULL;
    zoe_error err;
    /* The cores go to the soups, and none to the engines. */
    unsigned threads = zoe_context_threads(expedition->call->ctx);
    zoe_context_set_threads(expedition->call->ctx, 1);
    if (zoe_search_start(expedition->start, threads, expedition->call->work, &search, &err) !=
        ZOE_OK)
        return COMPLAIN(outcome_of(err.status), "%s", err.message);
    if (*expedition->new_root && !options->given[OPTION_QUIET])
        say("searching root %s", expedition->new_root);
    enum outcome outcome = see_through(expedition, search);
    zoe_search_free(search);
    return outcome;
}

static enum outcome perform_search(const struct call *call) {
    struct expedition expedition = {call, .lock = -1};
    enum outcome outcome = explore(&expedition);
    zoe_haul_free(expedition.saved);
    zoe_haul_free(expedition.start);
    free(expedition.checkpoint);
    if (expedition.lock >= 0)
        close(expedition.lock);
    return outcome;
}

const struct command search_command = {
    .name = "search",
    .summary = "take the census of random soups, as apgsearch does",
    .operands = "--soups N --seed ROOT",
    .options = (const enum option_id[]){OPTION_OUTPUT, OPTION_FORCE, OPTION_JSON, OPTION_QUIET,
                                        OPTION_MAX_TIME, OPTION_MAX_MEMORY, OPTION_THREADS,
                                        OPTION_INSTRUCTION_SET, OPTION_GPU, OPTION_NO_GPU,
                                        OPTION_HELP, OPTION_END},
    .own_options =
        (const struct option_form[]){
            [SOUPS] = {"soups", 'n', "N", "how many soups, in all shards (default 100,000)"},
            [ROOT] = {"seed", 0, "ROOT", "the text that each seed starts with (default: random)"},
            [SYMMETRY] = {"symmetry", 's', "NAME", "one of those above (default C1)"},
            [SHARD] = {"shard", 0, "I/M", "do only the I-th of M equal ranges of the soups"},
            [RULE] = {"rule", 'r', "RULE", "any B/S or isotropic rule (default Life)"},
            [HTML] = HTML_OPTION,
            [CHECKPOINT_EVERY] = {"checkpoint-every", 0, "T",
                                  "time between checkpoints (default 10s)"},
            {0}},
    .description =
        "Runs Catagolue's random soups until they settle, and counts the objects that they\n"
        "leave. Nothing is sent over the network. After Ctrl-C or a crash, the same command\n"
        "goes on from its last checkpoint. Any soup that it names, such as soup:C1:zoe25, is\n"
        "a pattern for zoe view, run and fate.\n\n" HAUL_OUTPUT_HELP "\n"
        "Symmetries: C1 C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1\n"
        "D4_x4 D8_1 D8_4 8x32 4x64 2x128 1x256. An i before one makes each cell 2x2.\n",
    .examples = "  zoe search --soups 100,000 --seed zoe\n"
                "  zoe search --soups 1e6 --symmetry D8_1 -o haul.txt --html census.html\n"
                "  zoe search --soups 1e9 --seed zoe --shard 3/16 -o shard-3.txt\n",
    .perform = perform_search,
};
