#pragma once
#include <cstdlib>
inline int tune(const char* name, int value) {
  const char* v = std::getenv(name);
  return v ? std::atoi(v) : value;
}
