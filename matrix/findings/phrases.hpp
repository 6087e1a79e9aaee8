#include "matrix/rules/phrases.hpp"
