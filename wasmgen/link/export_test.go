package link

const (
	MinGap          = minGap
	MaxDataSegments = maxDataSegments
)
