target_sources(rigwright_core PRIVATE
    diagnostic.cpp
    paths.cpp
    progress.cpp
)
