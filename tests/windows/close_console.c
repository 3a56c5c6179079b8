/* Runs the rest of its command line, and closes that program's console once a file named "close"
   appears. Wine never sends this event, so it is sent here as Windows sends it: a new thread of the
   program calls its handlers, and the program is ended when they return, or after five seconds. */

#include <wchar.h>
#include <windows.h>

enum { cannot_start = 127, cut_short = 124, patience_ms = 5000 };

int main(void) {
  wchar_t* command = wcsstr(GetCommandLineW(), L" -- ");
  STARTUPINFOW start = {.cb = sizeof start};
  PROCESS_INFORMATION child;
  if (command == NULL ||
      !CreateProcessW(NULL, command + 4, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
    return cannot_start;
  }
  while (GetFileAttributesW(L"close") == INVALID_FILE_ATTRIBUTES) {
    if (WaitForSingleObject(child.hProcess, 20) == WAIT_OBJECT_0) return cannot_start;
  }

  const FARPROC call_handlers = GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), "CtrlRoutine");
  const HANDLE thread =
      CreateRemoteThread(child.hProcess, NULL, 0, (LPTHREAD_START_ROUTINE)(void*)call_handlers,
                         (void*)CTRL_CLOSE_EVENT, 0, NULL);
  const DWORD outcome = WaitForSingleObject(thread, patience_ms);
  TerminateProcess(child.hProcess, cut_short);
  WaitForSingleObject(child.hProcess, INFINITE);
  return outcome == WAIT_OBJECT_0 ? 0 : cut_short;
}
