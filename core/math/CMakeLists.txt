target_sources(rigwright_core PRIVATE
    transform.cpp
    vector.cpp
)
