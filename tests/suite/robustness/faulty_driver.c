// Mesa's software Vulkan driver, made to fail on request.
//
// A file named `lose` or `starve` in the current folder loses the device, or refuses it more memory, for the rest of the
// process. It holds how many more submissions or allocations succeed, and then 1 if the file is to go once it has struck.

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { OUT_OF_DEVICE_MEMORY = -2, DEVICE_LOST = -4 };

struct Fault { const char *file; int calls, has_struck; };
static struct Fault loss = {"lose"}, famine = {"starve"};

static int strikes(struct Fault *fault) {
    FILE *file = fault->has_struck ? NULL : fopen(fault->file, "r");
    if (file) {
        int spared, is_once;
        if (fscanf(file, "%d %d", &spared, &is_once) == 2 && fault->calls++ >= spared) {
            fault->has_struck = 1;
            if (is_once) remove(fault->file);
        }
        fclose(file);
    }
    return fault->has_struck;
}

static void *(*real_device_function)(void *, const char *);
static int (*real_submit)(void *, uint32_t, void *, uint64_t);
static int (*real_wait_until_idle)(void *);
static int (*real_wait)(void *, void *, uint64_t);
static int (*real_allocate)(void *, void *, void *, void *);

static int submit(void *queue, uint32_t count, void *batches, uint64_t fence) {
    if (!strikes(&loss)) return real_submit(queue, count, batches, fence);
    // A device that is really lost no longer touches its memory.
    real_wait_until_idle(queue);
    return DEVICE_LOST;
}

static int wait_for_semaphores(void *device, void *semaphores, uint64_t timeout) {
    return loss.has_struck ? DEVICE_LOST : real_wait(device, semaphores, timeout);
}

static int allocate(void *device, void *request, void *allocator, void *memory) {
    return strikes(&famine) ? OUT_OF_DEVICE_MEMORY : real_allocate(device, request, allocator, memory);
}

static void *device_function(void *device, const char *name) {
    void *real = real_device_function(device, name);
    if (!real) return NULL;
    if (!strcmp(name, "vkQueueWaitIdle")) real_wait_until_idle = real;
    if (!strcmp(name, "vkQueueSubmit")) return real_submit = real, submit;
    if (strstr(name, "vkWaitSemaphores")) return real_wait = real, wait_for_semaphores;
    if (!strcmp(name, "vkAllocateMemory")) return real_allocate = real, allocate;
    return strcmp(name, "vkGetDeviceProcAddr") ? real : device_function;
}

static void *from_mesa(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    void *real = ((void *(*)(void *, const char *))from_mesa(__func__))(instance, name);
    if (real && !strcmp(name, "vkGetDeviceProcAddr")) return real_device_function = real, device_function;
    return real;
}

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((int (*)(uint32_t *))from_mesa(__func__))(version);
}
