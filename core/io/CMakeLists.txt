target_sources(rigwright_core PRIVATE
    files.cpp
)
