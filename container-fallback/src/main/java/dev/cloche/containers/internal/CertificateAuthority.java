package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** Signs the certificates that the proxy shows to containers. No container ever has its key. */
final class CertificateAuthority {
  private static final X500Name NAME = new X500Name("CN=Cloche proxy");
  private static final SecureRandom SERIALS = new SecureRandom();
  private static final char[] NO_PASSWORD = {};

  private final KeyPair ownKeys;
  private final KeyPair serverKeys = newKeys();
  final X509Certificate certificate;

  private CertificateAuthority(PrivateKey key, X509Certificate certificate) {
    ownKeys = new KeyPair(certificate.getPublicKey(), key);
    this.certificate = certificate;
  }

  CertificateAuthority() {
    ownKeys = newKeys();
    try {
      certificate =
          signed(
              draft(NAME, ownKeys)
                  .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                  .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)));
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Reads what {@link #toText} has written. */
  static CertificateAuthority parse(String text) {
    List<byte[]> parts = Stream.of(text.split(" ", 2)).map(Base64.getDecoder()::decode).toList();
    try {
      return new CertificateAuthority(
          KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(parts.get(0))),
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(parts.get(1))));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Its key and its certificate. */
  String toText() {
    try {
      Base64.Encoder base64 = Base64.getEncoder();
      return base64.encodeToString(ownKeys.getPrivate().getEncoded())
          + " "
          + base64.encodeToString(certificate.getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Its certificate, as programs read one. */
  byte[] pem() {
    try {
      String encoded =
          Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(certificate.getEncoded());
      return ("-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n")
          .getBytes(UTF_8);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What a server needs to answer as a host. */
  SSLContext contextFor(String host) throws IOException {
    String bare = host.replaceAll("[\\[\\]]", "");
    var name =
        new GeneralName(
            IPAddress.isValid(bare) ? GeneralName.iPAddress : GeneralName.dNSName, bare);
    try {
      X509Certificate leaf =
          signed(
              draft(new X500Name("CN=Cloche server"), serverKeys)
                  .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(name)));
      var store = KeyStore.getInstance("JKS");
      store.load(null, null);
      store.setKeyEntry(
          "server",
          serverKeys.getPrivate(),
          NO_PASSWORD,
          new X509Certificate[] {leaf, certificate});
      var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, NO_PASSWORD);
      var context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  private X509v3CertificateBuilder draft(X500Name subject, KeyPair keys)
      throws GeneralSecurityException, IOException {
    Instant now = Instant.now();
    var identifiers = new JcaX509ExtensionUtils();
    return new JcaX509v3CertificateBuilder(
            NAME,
            new BigInteger(63, SERIALS),
            Date.from(now.minus(Duration.ofDays(1))),
            Date.from(now.plus(Duration.ofDays(3650))),
            subject,
            keys.getPublic())
        .addExtension(
            Extension.subjectKeyIdentifier,
            false,
            identifiers.createSubjectKeyIdentifier(keys.getPublic()))
        .addExtension(
            Extension.authorityKeyIdentifier,
            false,
            identifiers.createAuthorityKeyIdentifier(ownKeys.getPublic()));
  }

  private X509Certificate signed(X509v3CertificateBuilder draft) throws GeneralSecurityException {
    try {
      return new JcaX509CertificateConverter()
          .getCertificate(
              draft.build(
                  new JcaContentSignerBuilder("SHA256withECDSA").build(ownKeys.getPrivate())));
    } catch (OperatorCreationException e) {
      throw new GeneralSecurityException(e);
    }
  }

  private static KeyPair newKeys() {
    try {
      var generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      return generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
