// exchange IN OUT RECORDING: plays on from another binding's save, as the golden crate's exchange.rs says.
#include "support.h"

static void write_file(const char *path, WkBuffer bytes) {
    FILE *file = fopen(path, "wb");
    CHECK(file != NULL && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
    OK(wk_buffer_destroy(bytes));
}

int main(int count, char **arguments) {
    WkWorldId world;
    WkBuffer attachment, result;
    size_t size;
    CHECK(count == 4);
    uint8_t *save = read_file("", arguments[1], &size);
    OK(wk_world_load(save, size, &world, &attachment));
    free(save);

    OK(wk_world_start_recording(world));
    play(world, 60);
    OK(wk_world_save(world, attachment.data, attachment.size, &result));
    write_file(arguments[2], result);
    OK(wk_world_recording(world, NULL, 0, &result));
    write_file(arguments[3], result);
    OK(wk_buffer_destroy(attachment));
    OK(wk_world_destroy(world));
    return 0;
}
