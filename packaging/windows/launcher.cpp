// lifescope.com, which runs the lifescope.exe beside it and waits.
//
// Windows gives a console program a console even on a double click, and a prompt does not wait for
// any other kind. So lifescope.exe is the other kind, and a prompt finds this one first.
#include <windows.h>

#include <array>
#include <cstdio>
#include <cwchar>

namespace {

/// The program shares this console, and gets its events too.
BOOL WINAPI leaveToProgram(DWORD event) {
  // To return from the closing of the console would end both before the program has saved.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

int main() {
  constexpr int kMachineFailed = 3;
  static std::array<wchar_t, 32768> program;
  const DWORD length = GetModuleFileNameW(nullptr, program.data(), program.size());
  if (length < 3) return kMachineFailed;
  std::wmemcpy(&program[length - 3], L"exe", 3);

  SetConsoleCtrlHandler(leaveToProgram, TRUE);

  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION process{};
  if (CreateProcessW(program.data(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                     &startup, &process) == FALSE) {
    static_cast<void>(std::fputs("lifescope: cannot start lifescope.exe\n", stderr));
    return kMachineFailed;
  }

  // Whoever kills the launcher means the program.
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, process.hProcess);

  WaitForSingleObject(process.hProcess, INFINITE);
  DWORD status = kMachineFailed;
  GetExitCodeProcess(process.hProcess, &status);
  return static_cast<int>(status);
}
