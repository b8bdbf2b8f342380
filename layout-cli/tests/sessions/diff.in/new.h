#define API_VERSION "2.0"
#define MAX_NAME 16
#define MAX_DEPTH 8

typedef long handle;
enum mode { READ, APPEND, WRITE };

struct point { int x, y, z; };
struct shape { char name[MAX_NAME]; handle owner; };
struct scene { struct point origin; int count, limit; struct point *path; };
struct world { struct scene scenes[2]; char flag; };

handle open_scene(const char *name, unsigned flags);
void move_to(struct point to);
int count(const char *name);
void reset(void);
