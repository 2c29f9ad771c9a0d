package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MemoryBudget;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackendReplyTest {
    @ParameterizedTest
    @CsvSource({"gzip, gzip, 10", "deflate, zlib, 10", "Deflate, raw, 10", "gzip, gzip, 500000"})
    void isDecompressedAndOnAWorkerOnlyIfThatMakesItLarge(String encoding, String format, int size) throws IOException {
        byte[] plain = ("\"" + "a".repeat(size) + "\"").getBytes(UTF_8);
        BackendReply reply = reply("Content-Encoding", encoding, compressed(format, plain));
        assertThat(reply.isLarge()).isEqualTo(size > Account.LARGE_BYTES);
        assertThat(reply.json().stringValue()).hasSize(size);
    }

    @Test
    void aBombStopsAtTheLimitAndHoldsNothing() throws IOException {
        byte[] bomb = compressed("gzip", new byte[ReplyBody.MAX_BYTES + 1]);
        var budget = new MemoryBudget(1L << 30);
        var reply = new BackendReply(
                200, new DefaultHttpHeaders().add("Content-Encoding", "gzip"), bomb, budget.open("tenant"));
        assertThatThrownBy(reply::bytes).hasFieldOrPropertyWithValue("code", "BACKEND_REPLY_TOO_LARGE");
        assertThat(budget.bytesHeld()).isLessThan(100_000);
    }

    @Test
    void whatCannotBeDecompressedIsNamed() throws IOException {
        byte[] whole = compressed("gzip", "[1, 2, 3]".getBytes(UTF_8));
        assertThatThrownBy(reply("Content-Encoding", "gzip", Arrays.copyOf(whole, whole.length - 4))::json)
                .hasMessageContaining("cut off");
        assertThatThrownBy(reply("Content-Encoding", "br", whole)::json)
                .hasMessageContaining("other than gzip or deflate");
    }

    @Test
    void isReadInItsCharset() {
        assertThat(reply("Content-Type", "text/plain; charset=\"UTF-16\"", "é".getBytes(UTF_16))
                        .text())
                .isEqualTo("é");
        assertThat(reply("Content-Type", "text/csv", "é".getBytes(UTF_8)).text())
                .isEqualTo("é");
        assertThat(reply("Content-Type", "text/csv", "é".getBytes(ISO_8859_1)).exactText())
                .isNull();
        assertThat(reply("Content-Type", "application/json;charset=latin1", "\"é\"".getBytes(ISO_8859_1))
                        .json()
                        .stringValue())
                .isEqualTo("é");
    }

    private static BackendReply reply(String header, String value, byte[] body) {
        return new BackendReply(200, new DefaultHttpHeaders().add(header, value), body, Account.unlimited());
    }

    private static byte[] compressed(String format, byte[] plain) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (OutputStream out = format.equals("gzip")
                ? new GZIPOutputStream(bytes)
                : new DeflaterOutputStream(bytes, new Deflater(1, format.equals("raw")))) {
            out.write(plain);
        }
        return bytes.toByteArray();
    }
}
