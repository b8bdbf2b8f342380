
#include "inner.h"
