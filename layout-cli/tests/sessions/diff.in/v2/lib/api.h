#include <lib/types.h>
