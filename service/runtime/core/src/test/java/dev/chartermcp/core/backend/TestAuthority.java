package dev.chartermcp.core.backend;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PKCS8Generator;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;

/** A certificate authority. Each certificate is {@code <name>.crt} in its folder, beside {@code <name>.key}. */
record TestAuthority(Path folder, KeyPair keys) {
    static TestAuthority in(Path folder) throws Exception {
        var authority = new TestAuthority(Files.createDirectories(folder), newKeys());
        authority.sign(
                "ca",
                authority
                        .draft(authority.name(), authority.keys(), 2)
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(true)));
        return authority;
    }

    /** Its key is also in {@code <name>.locked.key}, under the password {@code sesame}. */
    void issue(String name, int days, String... hosts) throws Exception {
        KeyPair own = newKeys();
        GeneralName[] names = Stream.of(hosts)
                .map(host ->
                        new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new);
        sign(
                name,
                draft(new X500Name("CN=" + name), own, days)
                        .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names)));
        write(name + ".key", new JcaPKCS8Generator(own.getPrivate(), null));
        write(
                name + ".locked.key",
                new JcaPKCS8Generator(
                        own.getPrivate(),
                        new JceOpenSSLPKCS8EncryptorBuilder(PKCS8Generator.AES_256_CBC)
                                .setPRF(PKCS8Generator.PRF_HMACSHA256)
                                .setProvider(new BouncyCastleProvider())
                                .setPassword("sesame".toCharArray())
                                .build()));
    }

    /** It presents that certificate, and trusts this authority. */
    SSLContext contextOf(String name) {
        return SslBundle.of(new PemSslStoreBundle(
                        PemSslStoreDetails.forCertificate("file:" + file(name + ".crt"))
                                .withPrivateKey("file:" + file(name + ".key")),
                        PemSslStoreDetails.forCertificate("file:" + file("ca.crt"))))
                .createSslContext();
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    private X500Name name() {
        return new X500Name("CN=" + folder.getFileName());
    }

    @SuppressWarnings("JavaUtilDate") // The library takes nothing else.
    private X509v3CertificateBuilder draft(X500Name subject, KeyPair own, int days) {
        Instant now = Instant.now();
        return new JcaX509v3CertificateBuilder(
                name(),
                new BigInteger(64, ThreadLocalRandom.current()),
                Date.from(now.minus(Duration.ofDays(3))),
                Date.from(now.plus(Duration.ofDays(days))),
                subject,
                own.getPublic());
    }

    private void sign(String name, X509v3CertificateBuilder draft) throws Exception {
        write(name + ".crt", draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())));
    }

    private void write(String name, Object content) throws IOException {
        try (var pem = new JcaPEMWriter(Files.newBufferedWriter(file(name)))) {
            pem.writeObject(content);
        }
    }

    private static KeyPair newKeys() throws Exception {
        var generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        return generator.generateKeyPair();
    }
}
