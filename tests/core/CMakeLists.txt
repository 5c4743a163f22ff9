add_subdirectory(body)
add_subdirectory(character)
add_subdirectory(io)
add_subdirectory(mapping)
