#ifndef BASE_INTEGER_MEMORY_H
#define BASE_INTEGER_MEMORY_H

/* Keeps GMP from aborting when it is refused memory, unless the program has given it an allocator
 * of its own. */
void integer_memory_install(void);

#endif
