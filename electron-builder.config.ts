import type { Configuration } from 'electron-builder';
import { FILE_KINDS } from './src/shared/file-kinds.ts';

/** A deb must name both, and they are those of whoever publishes it. */
const { BROKERLAB_HOMEPAGE: homepage, BROKERLAB_MAINTAINER: maintainer } = process.env;

export default {
  appId: 'app.brokerlab',
  productName: 'Brokerlab',
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  extraMetadata: { homepage, desktopName: 'brokerlab.desktop' },
  directories: { output: 'dist/installers', buildResources: 'resources' },
  icon: 'resources/icon.png',
  files: [
    'out',
    'resources/labs',
    'LICENSE',
    '!out/main/{cli,library}',
    '!node_modules/better-sqlite3/{deps,src}',
  ],
  // An ES module worker that loads native code from inside an archive has been reported to fail.
  asar: false,
  // The native modules use Node-API, so the same binaries serve Node and Electron.
  npmRebuild: false,
  publish: null,
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    // Flipping a fuse breaks the signature, without which Apple silicon runs nothing.
    resetAdHocDarwinSignature: true,
  },
  fileAssociations: Object.values(FILE_KINDS).map(({ ending, name }) => ({
    ext: ending,
    name,
    description: name,
    mimeType: `application/x-${ending}`,
    role: 'Viewer',
    rank: 'Owner',
  })),
  linux: {
    target: homepage && maintainer ? ['deb', 'AppImage'] : ['AppImage'],
    maintainer,
    category: 'Development',
    syncDesktopName: true,
  },
  // With no certificate, the signature is ad hoc, and the hardened runtime would refuse the native modules.
  mac: {
    target: ['dmg', 'zip'],
    category: 'public.app-category.developer-tools',
    identity: '-',
    hardenedRuntime: false,
  },
  win: { target: 'nsis' },
  // electron-builder registers file associations only in an install for all users.
  nsis: { oneClick: false, perMachine: true, allowToChangeInstallationDirectory: true },
} satisfies Configuration;
