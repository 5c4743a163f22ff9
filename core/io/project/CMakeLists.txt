target_sources(rigwright_core PRIVATE
    open_project.cpp
    read_project.cpp
    write_project.cpp
)
