package parquet

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	spec "github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
)

// parquet-go allocates whatever a count or a compressed page asks for, and running out
// of memory cannot be recovered from. So this file checks each claim before it does.

// A column of few values, or one that counts, shrinks far more than text does.
const expansion, freeExpansion = 256, 128 << 20

var errPage = errors.New("a page does not match its header")

func (p *file) spend(size int64) {
	if p.spent += size; p.spent > p.budget {
		panic(p.tooLarge())
	}
}

func (p *file) tooLarge() *fault.Error {
	return fault.New("the Parquet data expands past its limit of %s; if it is sound, save it as CSV", format.Size(p.budget))
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// section returns some of the file, in buffer if it fits.
func (p *file) section(buffer []byte, offset, size int64) []byte {
	if offset < 0 || size < 0 || size > p.data.Size()-offset {
		panic("a part lies outside the file")
	}
	if int64(cap(buffer)) < size {
		buffer = make([]byte, size)
	}
	if _, err := p.data.ReadAt(buffer[:size], offset); size > 0 {
		must(err)
	}
	return buffer[:size]
}

// decodeThrift decodes the structure that starts data, and returns its size. Skipping it
// first shows that its lists are as long as they say.
func decodeThrift(data []byte, into any) int {
	r := new(thrift.CompactProtocol).NewReaderFromBytes(data)
	must(thrift.NewDecoder(r).Decode(&struct{}{}))
	must(thrift.Unmarshal(new(thrift.CompactProtocol), data[:r.BytesRead()], into))
	return r.BytesRead()
}

func open(data *io.SectionReader, maxBytes int64) *file {
	p := &file{data: data, budget: min(max(freeExpansion, expansion*data.Size()), maxBytes)}
	end := p.data.Size() - 8
	size := int64(binary.LittleEndian.Uint32(p.section(nil, end, 4)))
	decodeThrift(p.section(nil, end-size, size), &struct{}{})
	opened, err := parquet.OpenFile(p.data, p.data.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	must(err)
	p.File = opened
	return p
}

// check walks the leaf's pages in a row group, unless it has already.
func (l *leaf) check(group int) {
	if group < l.checked {
		return
	}
	l.checked++
	p := l.file
	chunk := &p.Metadata().RowGroups[group].Columns[l.column.Index()].MetaData
	p.pages = p.section(p.pages, cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset), chunk.TotalCompressedSize)
	values := int64(0)
	for data := p.pages; len(data) > 0; {
		var h spec.PageHeader
		data = data[decodeThrift(data, &h):]
		count := int64(h.DataPageHeader.V.NumValues) + int64(h.DataPageHeaderV2.V.NumValues)
		p.spend(max(int64(uint32(h.UncompressedPageSize)), 8*(count+int64(uint32(h.DictionaryPageHeader.V.NumValues)))))
		l.checkPage(&h, data[:h.CompressedPageSize:len(data)], uint64(count))
		data, values = data[h.CompressedPageSize:], values+count
	}
	if rows := p.RowGroups()[group].NumRows(); values < rows || values > rows && !l.isList {
		panic("a column has not the rows of its group")
	}
}

func (l *leaf) checkPage(h *spec.PageHeader, page []byte, count uint64) {
	v1, v2, size := &h.DataPageHeader.V, &h.DataPageHeaderV2.V, int(h.UncompressedPageSize)
	levels, encoding := []int{l.column.MaxRepetitionLevel(), l.column.MaxDefinitionLevel()}, v1.Encoding
	if h.Type == spec.DataPageV2 { // its levels are not compressed
		for k, n := range []int32{v2.RepetitionLevelsByteLength, v2.DefinitionLevelsByteLength} {
			checkRuns(page[:n], bits.Len(uint(levels[k])), count)
			page, size = page[n:], size-int(n)
		}
		encoding = v2.Encoding
	}
	if h.Type != spec.DataPageV2 || !v2.IsCompressed.Valid || v2.IsCompressed.V {
		page = l.file.decompress(l.column.Compression().CompressionCodec(), page, size)
	}
	for k, levelEncoding := range []spec.Encoding{v1.RepetitionLevelEncoding, v1.DefinitionLevelEncoding} {
		if h.Type == spec.DataPage && levels[k] > 0 {
			n := binary.LittleEndian.Uint32(page)
			if levelEncoding == spec.RLE {
				checkRuns(page[4:][:n], bits.Len(uint(levels[k])), count)
			}
			page = page[4:][n:]
		}
	}
	switch {
	case h.Type == spec.DictionaryPage || len(page) == 0:
	case encoding == spec.RLEDictionary || encoding == spec.PlainDictionary: //nolint:staticcheck // old files have it
		checkRuns(page[1:], int(page[0]), count)
	case encoding == spec.RLE:
		checkRuns(page[4:], 1, count)
	case encoding == spec.DeltaBinaryPacked || encoding == spec.DeltaLengthByteArray || encoding == spec.DeltaByteArray:
		r := bytes.NewReader(page)
		for _, most := range []uint64{1 << 16, 1 << 16, count} { // the sizes of a block, and the count
			if n, _ := binary.ReadUvarint(r); n > most {
				panic(errPage)
			}
		}
	}
}

// checkRuns refuses run lengths that add up to more than the page's count, and padding.
func checkRuns(data []byte, width int, count uint64) {
	for total := uint64(0); len(data) > 0; {
		header, n := binary.Uvarint(data)
		length, size := header>>1, uint64(width+7)/8
		if header&1 == 1 { // packed in groups of 8
			length, size = 8*length, length*uint64(width)
		}
		if total += length; n <= 0 || header > 1<<32 || total > count+512 {
			panic(errPage)
		}
		data = data[n:][min(size, uint64(len(data)-n)):]
	}
}

// decompress returns a page that must have the given size, and never makes more.
func (p *file) decompress(codec spec.CompressionCodec, packed []byte, size int) []byte {
	if codec == spec.Uncompressed || size == 0 && len(packed) == 0 {
		return packed
	}
	if cap(p.page) <= size {
		p.page = make([]byte, size+1)
	}
	var (
		page = p.page[: size+1 : size+1]
		n    int
		err  error
	)
	switch codec {
	case spec.Snappy:
		if n, err = s2.DecodedLen(packed); n == size {
			_, err = s2.Decode(page, packed)
		}
	case spec.Lz4Raw:
		n, err = lz4.UncompressBlock(packed, page)
	case spec.Zstd:
		if p.zstd == nil {
			p.zstd, _ = zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderConcurrency(1))
		}
		page, err = p.zstd.DecodeAll(packed, page[:0])
		n = len(page)
	case spec.Gzip:
		r, err := gzip.NewReader(bytes.NewReader(packed))
		must(err)
		n, _ = io.ReadFull(r, page)
	case spec.Brotli:
		n, _ = io.ReadFull(brotli.NewReader(bytes.NewReader(packed)), page)
	default:
		panic(fault.New("the Parquet file is compressed with %v, which netsim does not read", codec))
	}
	if err != nil || n != size {
		panic(errPage)
	}
	return page[:n:n]
}
