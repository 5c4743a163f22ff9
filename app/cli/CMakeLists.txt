find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

add_executable(rigwright-cli
    arguments.cpp
    batch.cpp
    commands.cpp
    console.cpp
    crowd_commands.cpp
    flags.cpp
    hanim_flags.cpp
    jobs.cpp
    main.cpp
    motions.cpp
    report_json.cpp
    report_text.cpp
    retarget_command.cpp
)
target_link_libraries(rigwright-cli PRIVATE
    Rigwright::core rigwright_program CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb
)
# It only parses and prints, and optimising CLI11 takes longer than all the runs that it would speed up.
target_compile_options(rigwright-cli PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Og>)
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS RIGWRIGHT_VERSION="${PROJECT_VERSION}")
