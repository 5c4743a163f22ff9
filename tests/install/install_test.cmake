function(expect wanted)
    execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)
    if(NOT status EQUAL 0 OR NOT said MATCHES "${wanted}")
        message(FATAL_ERROR "${ARGN}\nshould succeed and say '${wanted}', but said:\n${said}")
    endif()
endfunction()

# It is moved after installing, so nothing may depend on the prefix.
file(REMOVE_RECURSE ${SCRATCH})
expect("rigwright-cli" ${CMAKE_COMMAND} --install ${BUILD} --prefix ${SCRATCH}/first)
set(prefix "${SCRATCH}/moved here")
file(RENAME ${SCRATCH}/first ${prefix})

file(GLOB_RECURSE package_files ${prefix}/*.cmake)
foreach(file IN LISTS package_files)
    file(READ ${file} text)
    string(FIND "${text}" "${SOURCE}" place)
    if(place GREATER -1)
        message(FATAL_ERROR "${file} names the checkout")
    endif()
endforeach()

set(human ${prefix}/share/rigwright/samples/human.glb)
expect("wrote .*human.gcha" ${prefix}/bin/rigwright-cli map ${human} -o ${SCRATCH}/human.gcha)

expect("Generating done" ${CMAKE_COMMAND} -S ${prefix}/share/doc/rigwright-dev/examples/pose_character
    -B ${SCRATCH}/example -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS}
)
expect("pose_character" ${CMAKE_COMMAND} --build ${SCRATCH}/example --parallel 2)
expect("LeftArm: +0\\.[0-9]" ${SCRATCH}/example/pose_character ${human})
file(REMOVE_RECURSE ${SCRATCH})
