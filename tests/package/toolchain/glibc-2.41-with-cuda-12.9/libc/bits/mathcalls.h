#include_next <bits/mathcalls.h>
__MATHCALL(cospi, , (_Mdouble_ __x));
__MATHCALL(sinpi, , (_Mdouble_ __x));
