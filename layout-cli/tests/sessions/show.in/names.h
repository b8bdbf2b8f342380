typedef struct { char c; } first __attribute__((aligned(8))), second;
typedef struct tagged { struct nested { short s; } n; int : 3; int b : 2; char rest[]; } alias;
struct declared_only;
struct { int unnamed; } variable;
struct odd { int x; } __attribute__((never_heard_of));
