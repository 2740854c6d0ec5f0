package other

func Shared() {}
