/* The driver adds this function after the passes, and the clients ask for it. */
const char *omCompilationInfo(void) {
    return "{}";
}
