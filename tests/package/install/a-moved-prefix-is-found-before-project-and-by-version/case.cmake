include("${CMAKE_CURRENT_LIST_DIR}/../UsePrefix.cmake")
must("${cmake}" --install "${TOOL_BUILD}" --prefix "${work}/first")
set(prefix "${work}/déplacé ici")
file(RENAME "${work}/first" "${prefix}")
expect_prefix_works(-DWANTED=0.1)

configure(-DWANTED=99)
expect_status(1)
expect_text([[requested version "99"]])
