target_sources(rigwright_core PRIVATE
    aim.cpp
    euler.cpp
    swing_twist.cpp
    transform.cpp
    vector.cpp
)
