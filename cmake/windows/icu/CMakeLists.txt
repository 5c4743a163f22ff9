# ICU's own cross build compiles it twice. This makes what `core` uses: the common library, charset detection and data.
cmake_minimum_required(VERSION 3.25)
project(Icu LANGUAGES CXX ASM)
set(CMAKE_CXX_STANDARD 17)
include_directories(${ICU}/common)

file(GLOB common ${ICU}/common/*.cpp)
add_library(icuuc STATIC ${common})
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)

file(GLOB detection ${ICU}/i18n/cs*.cpp ${ICU}/i18n/inputext.cpp ${ICU}/i18n/ucln_in.cpp ${ICU}/i18n/ucsdet.cpp)
add_library(icuin STATIC ${detection})
target_compile_definitions(icuin PRIVATE U_I18N_IMPLEMENTATION)

file(GLOB data ${ICU}/data/in/icudt*l.dat)
string(REGEX MATCH "icudt[0-9]+" symbol ${data})
file(WRITE ${PROJECT_BINARY_DIR}/data.s
    ".section .rdata\n.balign 16\n.globl ${symbol}_dat\n${symbol}_dat: .incbin \"${data}\"\n"
)
target_sources(icuuc PRIVATE ${PROJECT_BINARY_DIR}/data.s)

install(TARGETS icuuc icuin)
install(DIRECTORY ${ICU}/common/unicode ${ICU}/i18n/unicode TYPE INCLUDE)
