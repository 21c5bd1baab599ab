package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.Objects;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.AbstractMessageParser;
import org.apache.hc.core5.http.impl.io.ChunkedInputStream;
import org.apache.hc.core5.http.impl.io.ContentLengthInputStream;
import org.apache.hc.core5.http.impl.io.IdentityInputStream;
import org.apache.hc.core5.http.impl.io.SessionInputBufferImpl;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.http.message.BasicLineFormatter;
import org.apache.hc.core5.http.message.HeaderGroup;
import org.apache.hc.core5.util.CharArrayBuffer;

/** One end of an HTTP/1.1 connection, at the level that a proxy needs. */
final class HttpWire {
  private static final int MAX_LINE_CHARS = 16 * 1024;
  private static final int MAX_HEADERS = 100;
  private static final Http1Config BOUNDS =
      Http1Config.custom().setMaxLineLength(MAX_LINE_CHARS).setMaxHeaderCount(MAX_HEADERS).build();

  /** A message's first line, as its three parts, and its headers. */
  record Head(String first, String second, String third, HeaderGroup headers) {
    String header(String name) {
      Header header = headers.getCondensedHeader(name);
      return header == null ? "" : Objects.requireNonNullElse(header.getValue(), "");
    }

    Head with(String name, Object value) {
      headers.removeHeaders(name);
      headers.addHeader(new BasicHeader(name, value));
      return this;
    }

    boolean isChunked() {
      return headers.containsHeader("transfer-encoding");
    }
  }

  final OutputStream out;
  private final InputStream in;
  private final SessionInputBufferImpl buffer = new SessionInputBufferImpl(8192, MAX_LINE_CHARS);

  HttpWire(Socket socket) throws IOException {
    in = socket.getInputStream();
    out = socket.getOutputStream();
  }

  static Head response(int status, String reason) {
    return new Head("HTTP/1.1", String.valueOf(status), reason, new HeaderGroup());
  }

  /** Throws {@link EOFException} if the peer has closed. */
  Head readHead() throws IOException {
    var line = new CharArrayBuffer(128);
    if (buffer.readLine(line, in) < 0) {
      throw new EOFException();
    }
    String[] parts = (line + " ").split(" ", 3);
    if (parts.length < 3) {
      throw new IOException("not HTTP");
    }
    var headers = new HeaderGroup();
    try {
      headers.setHeaders(
          AbstractMessageParser.parseHeaders(buffer, in, MAX_HEADERS, MAX_LINE_CHARS, null));
    } catch (HttpException e) {
      throw new IOException(e);
    }
    return new Head(parts[0], parts[1], parts[2].strip(), headers);
  }

  /** A request's body, decoded. One whose length is in doubt is refused. */
  InputStream bodyOf(Head request) throws IOException {
    String length = request.header("content-length");
    if (request.header("transfer-encoding").equalsIgnoreCase("chunked") && length.isEmpty()) {
      return new ChunkedInputStream(buffer, in, BOUNDS);
    }
    if (request.isChunked() || !length.matches("\\d{0,18}")) {
      throw new IOException("the body's length is in doubt");
    }
    return new ContentLengthInputStream(buffer, in, length.isEmpty() ? 0 : Long.parseLong(length));
  }

  /** All that follows, as it is. */
  InputStream rest() {
    return new IdentityInputStream(buffer, in);
  }

  void write(Head head) throws IOException {
    var text = new CharArrayBuffer(256);
    text.append(
        String.join(" ", head.first(), head.second(), head.third()).replaceAll("[\r\n]", " "));
    for (Header header : head.headers().getHeaders()) {
      text.append("\r\n");
      BasicLineFormatter.INSTANCE.formatHeader(text, header);
    }
    out.write((text + "\r\n\r\n").getBytes(ISO_8859_1));
  }

  /** Answers with a sentence, after which the connection must be closed. */
  void refuse(Head head, String sentence) throws IOException {
    byte[] body = (sentence + "\n").getBytes(UTF_8);
    write(
        head.with("Content-Type", "text/plain; charset=utf-8")
            .with("Content-Length", body.length)
            .with("Connection", "close"));
    out.write(body);
  }
}
