/* Which cached results are worth keeping. One took more work the higher its node is, and is
 * likelier to be wanted if it has been since the last collection. */
#ifndef PATTERN_WORTH_H
#define PATTERN_WORTH_H

#include "pattern/tree.h"

/* Both arrays have a byte for each node. One without a result is worth 0. */
void tree_value_results(const struct tree *tree, uint8_t *worths, void *scratch);

#endif
