package main

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/sandertv/gophertunnel/minecraft/protocol/packet"
)

// quickFlate deflates at level 1, as Wildrock does. Dragonfly's own level, 6, would cost it more.
type quickFlate struct{}

var deflaters = sync.Pool{New: func() any {
	deflater, _ := flate.NewWriter(nil, flate.BestSpeed)
	return deflater
}}

func (quickFlate) EncodeCompression() uint16 { return packet.CompressionAlgorithmFlate }

func (quickFlate) Compress(batch []byte) ([]byte, error) {
	deflater := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(deflater)
	deflated := bytes.NewBuffer(make([]byte, 0, len(batch)))
	deflater.Reset(deflated)
	if _, err := deflater.Write(batch); err != nil {
		return nil, err
	}
	err := deflater.Close()
	return deflated.Bytes(), err
}

func (quickFlate) Decompress(deflated []byte, limit int) ([]byte, error) {
	return packet.FlateCompression.Decompress(deflated, limit)
}
