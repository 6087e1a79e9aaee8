add_executable(app ../app.cu)
