/* The bytes that a terminal sends, arriving a few at a time. */
#include "fuzz.h"
#include "ui/terminal/decoder.h"

void fuzz(zoe_context *ctx, const char *text, size_t length) {
    (void)ctx;
    struct decoder decoder = {0};
    for (size_t start = 0, end = 0; start < length;) {
        bool stale = end == length;
        end = end + 7 < length ? end + 7 : length;
        size_t used = 0;
        struct ui_event event;
        enum ui_arrival arrival = decode(&decoder, text + start, end - start, stale, &used, &event);
        EXPECT(used <= end - start && (used || !stale));
        EXPECT(arrival != UI_EVENT || event.kind != UI_PASTE || event.text[event.length] == '\0');
        start += used;
    }
    free(decoder.paste);
}
