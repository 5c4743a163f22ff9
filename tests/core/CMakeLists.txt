add_subdirectory(character)
