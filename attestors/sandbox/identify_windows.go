package sandbox

import (
	"os"
	"syscall"
)

func identify(file *os.File) (identity, error) {
	var info syscall.ByHandleFileInformation
	err := syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info)
	return identity{uint64(info.VolumeSerialNumber), uint64(info.NumberOfLinks)}, err
}
