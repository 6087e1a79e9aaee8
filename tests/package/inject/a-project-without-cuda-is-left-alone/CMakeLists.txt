cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES NONE)
