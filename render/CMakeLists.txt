# feed/ carries a match to a window, and needs nothing but the game. The rest is the client.
if(PHALANX_BUILD_CLIENT)
  set(folders feed input scene window)
else()
  set(folders feed no_window)
endif()

add_library(phalanx_render)
add_library(phalanx::render ALIAS phalanx_render)
phalanx_strict(phalanx_render)
target_include_directories(phalanx_render PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(phalanx_render PUBLIC phalanx::core PRIVATE fmt::fmt)

# One translation unit a folder, so that glm, glad and ImGui are parsed only a few times.
set_target_properties(phalanx_render PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(phalanx_render PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_compile_options(phalanx_render PRIVATE $<$<CONFIG:Release>:-O2>)

if(NOT PHALANX_BUILD_CLIENT)
  return()
endif()

enable_language(C)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(OpenAL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui stb)
find_program(GLAD_PROGRAM glad REQUIRED)

# Generated while configuring, since clang-tidy needs the header without a build.
set(glad "${CMAKE_CURRENT_BINARY_DIR}/glad")
if(NOT EXISTS "${glad}/src/gl.c")
  execute_process(COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=3.3 --extensions=
    --out-path "${glad}" c COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(phalanx_glad STATIC "${glad}/src/gl.c")
target_include_directories(phalanx_glad SYSTEM PUBLIC "${glad}/include")
set_target_properties(phalanx_glad PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

target_link_libraries(phalanx_render PRIVATE phalanx_glad PkgConfig::IMGUI glfw glm::glm
  OpenAL::OpenAL tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})
