package dev.chartermcp.embedded.ignitionrag.extraction;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObjectKey;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.filter.FilterFactory;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdfparser.PDFParser;
import org.apache.pdfbox.pdmodel.PDDocument;

/** PDFBox unpacks a stream whatever its size, so each is measured as it is met. Pictures are never unpacked. */
final class BoundedPdfParser extends PDFParser {
    private static final int MAX_STREAM_BYTES = 32_000_000;

    private long unpacked;

    private BoundedPdfParser(byte[] file) throws IOException {
        super(new RandomAccessReadBuffer(file));
    }

    static PDDocument open(byte[] file) throws IOException {
        var parser = new BoundedPdfParser(file);
        PDDocument document = parser.parse();
        if (document.isEncrypted()) {
            // Its streams are met before they are decrypted.
            for (COSObjectKey key :
                    List.copyOf(document.getDocument().getXrefTable().keySet())) {
                if (document.getDocument().getObjectFromPool(key).getObject() instanceof COSStream stream) {
                    parser.measure(stream);
                }
            }
        }
        return document;
    }

    @Override
    protected COSStream parseCOSStream(COSDictionary dictionary) throws IOException {
        COSStream stream = super.parseCOSStream(dictionary);
        if (securityHandler == null) {
            measure(stream);
        }
        return stream;
    }

    private void measure(COSStream stream) throws IOException {
        if (stream.containsKey(COSName.WIDTH)
                || COSName.EMBEDDED_FILE.equals(stream.getCOSName(COSName.TYPE))
                || stream.getFilters() == null) {
            return;
        }
        List<? extends COSBase> filters =
                stream.getFilters() instanceof COSArray several ? several.toList() : List.of(stream.getFilters());
        try (InputStream raw = stream.createRawInputStream()) {
            InputStream packed = raw;
            for (int i = 0; i < filters.size() && filters.get(i) instanceof COSName filter; i++) {
                var plain = new Measured();
                FilterFactory.INSTANCE.getFilter(filter).decode(packed, plain, stream, i);
                packed = plain.asInput();
            }
        }
    }

    private final class Measured extends ByteArrayOutputStream {
        @Override
        public synchronized void write(int value) {
            admit(1);
            super.write(value);
        }

        @Override
        public synchronized void write(byte[] bytes, int from, int length) {
            admit(length);
            super.write(bytes, from, length);
        }

        InputStream asInput() {
            return new ByteArrayInputStream(buf, 0, count);
        }

        private void admit(int more) {
            unpacked += more;
            Refusals.requireUnpackedWithin(MAX_STREAM_BYTES, count + (long) more);
            Refusals.requireUnpackedWithin(Refusals.MAX_UNPACKED_BYTES, unpacked);
        }
    }
}
