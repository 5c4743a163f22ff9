target_sources(rigwright_core PRIVATE write_bvh.cpp)
