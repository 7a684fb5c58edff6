package web

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

// These bound what is read of an upload before its sender is known.
const (
	maxUploadFields = 16
	maxFieldBytes   = 16 << 10
)

// An upload is a form whose fields have been read, and whose files have not.
type upload struct {
	parts *multipart.Reader
	first *multipart.Part
}

// readFields reads a form up to its first file.
func (v *Visit) readFields() error {
	r := v.Request
	media, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // ParseForm names what is wrong with it
	if media != "multipart/form-data" {
		r.Body = http.MaxBytesReader(v.Writer, r.Body, api.MaxBodyBytes)
		return r.ParseForm()
	}
	parts, fields := multipart.NewReader(r.Body, parameters["boundary"]), url.Values{}
	for range maxUploadFields {
		part, err := parts.NextRawPart()
		if err != nil && !ended(err) {
			return err
		}
		if _, isFile := nameOf(part); part == nil || isFile {
			r.Form, r.PostForm, v.upload = fields, fields, &upload{parts, part}
			return nil
		}
		value, err := io.ReadAll(io.LimitReader(part, maxFieldBytes+1))
		if err != nil {
			return err
		}
		if len(value) > maxFieldBytes {
			return fmt.Errorf("its field %.40q is too long", part.FormName())
		}
		fields.Add(part.FormName(), string(value))
	}
	return errors.New("it has too many fields")
}

// ended tells the end of a form from one that is cut short, whose error only wraps [io.EOF].
func ended(err error) bool { return err == io.EOF } //nolint:errorlint // as above

// nameOf keeps the folders that [multipart.Part.FileName] drops.
func nameOf(part *multipart.Part) (name string, isFile bool) {
	if part == nil {
		return "", false
	}
	_, parameters, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition")) // then it has no name
	name, isFile = parameters["filename"]
	return strings.ToValidUTF8(strings.ReplaceAll(name, "%22", `"`), "\uFFFD"), isFile
}

// A File is one that a form is sending. It can be read until the next is asked for.
type File struct {
	// Name is the browser's word, and is never a path of the plane's. It has slashes if a folder was chosen.
	Name string
	io.Reader
}

// Files yields, once, those of a [ui.Upload] as they arrive, and last any error that cut them short.
func (v *Visit) Files() iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		u, control := v.upload, http.NewResponseController(v.Writer)
		if v.upload = nil; u == nil {
			return
		}
		for part := u.first; part != nil; {
			name, _ := nameOf(part) // a control in which nothing was chosen sends an empty one
			body := patient{part, control}
			if name != "" && !yield(File{name, body}, nil) {
				return
			}
			_, err := io.Copy(io.Discard, body)
			if err == nil {
				body.await(func() { part, err = u.parts.NextRawPart() })
			}
			if err != nil && !ended(err) {
				yield(File{}, api.Problemf(http.StatusBadRequest, "the upload was cut short (%v); send the rest again", err))
				return
			}
		}
	}
}

// A patient reader gives a browser as long as it needs, so long as it keeps sending.
type patient struct {
	part    io.Reader
	control *http.ResponseController
}

func (p patient) Read(data []byte) (n int, err error) {
	p.await(func() { n, err = p.part.Read(data) })
	return n, err
}

func (p patient) await(read func()) {
	_ = p.control.SetReadDeadline(time.Now().Add(formTimeout)) // every real connection supports it
	read()
	_ = p.control.SetReadDeadline(time.Time{})
}
