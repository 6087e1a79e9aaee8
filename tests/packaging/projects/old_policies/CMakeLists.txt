# In this order, as some projects have it, the package is found under CMake's oldest policies.
project(old_policies NONE)
cmake_minimum_required(VERSION 3.25)
