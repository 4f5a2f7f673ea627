import type { Architecture } from '../server/toolchain/architecture';

export interface ArchitectureFacts {
  generation: string;
  examples: string;
  /** The first toolkit release that generates code for it. */
  since: string;
  /** The first toolkit release that no longer does. */
  removed?: string;
}

/** Every architecture there has been, lowest first. An installed toolkit's own list always takes precedence. */
export const architectures: Readonly<Record<Architecture, ArchitectureFacts>> = {
  sm_10: { generation: 'Tesla', examples: 'GeForce 8800 GTX', since: '1.0', removed: '6.5' },
  sm_11: { generation: 'Tesla', examples: 'GeForce 9800 GT', since: '1.0', removed: '7.0' },
  sm_12: { generation: 'Tesla', examples: 'GeForce GT 240', since: '2.0', removed: '7.0' },
  sm_13: { generation: 'Tesla', examples: 'GTX 280, Tesla C1060', since: '2.0', removed: '7.0' },
  sm_20: { generation: 'Fermi', examples: 'GTX 480, Tesla C2050', since: '3.0', removed: '9.0' },
  sm_21: { generation: 'Fermi', examples: 'GTX 460, GTX 560', since: '3.2', removed: '9.0' },
  sm_30: { generation: 'Kepler', examples: 'GTX 680, Tesla K10', since: '4.2', removed: '11.0' },
  sm_32: { generation: 'Kepler', examples: 'Jetson TK1', since: '6.0', removed: '11.0' },
  sm_35: { generation: 'Kepler', examples: 'GTX 780, Tesla K40', since: '5.0', removed: '12.0' },
  sm_37: { generation: 'Kepler', examples: 'Tesla K80', since: '6.5', removed: '12.0' },
  sm_50: { generation: 'Maxwell', examples: 'GTX 750 Ti, Tesla M10', since: '6.0', removed: '13.0' },
  sm_52: { generation: 'Maxwell', examples: 'GTX 980, Tesla M40', since: '6.5', removed: '13.0' },
  sm_53: { generation: 'Maxwell', examples: 'Jetson Nano, Jetson TX1', since: '7.0', removed: '13.0' },
  sm_60: { generation: 'Pascal', examples: 'Tesla P100', since: '8.0', removed: '13.0' },
  sm_61: { generation: 'Pascal', examples: 'GTX 1080, Tesla P40', since: '8.0', removed: '13.0' },
  sm_62: { generation: 'Pascal', examples: 'Jetson TX2', since: '8.0', removed: '13.0' },
  sm_70: { generation: 'Volta', examples: 'V100, Titan V', since: '9.0', removed: '13.0' },
  sm_72: { generation: 'Volta', examples: 'Jetson AGX Xavier', since: '9.1', removed: '13.0' },
  sm_75: { generation: 'Turing', examples: 'RTX 2080, GTX 1660, T4', since: '10.0' },
  sm_80: { generation: 'Ampere', examples: 'A100, A30', since: '11.0' },
  sm_86: { generation: 'Ampere', examples: 'RTX 3090, A10, A40', since: '11.1' },
  sm_87: { generation: 'Ampere', examples: 'Jetson Orin', since: '11.4' },
  sm_88: { generation: 'Ampere', examples: 'embedded devices', since: '13.0' },
  sm_89: { generation: 'Ada', examples: 'RTX 4090, L4, L40S', since: '11.8' },
  sm_90: { generation: 'Hopper', examples: 'H100, H200, GH200', since: '11.8' },
  sm_100: { generation: 'Blackwell', examples: 'B200, GB200', since: '12.8' },
  sm_101: { generation: 'Blackwell', examples: 'Jetson Thor (now sm_110)', since: '12.8', removed: '13.0' },
  sm_103: { generation: 'Blackwell', examples: 'B300, GB300', since: '12.9' },
  sm_110: { generation: 'Blackwell', examples: 'Jetson Thor', since: '13.0' },
  sm_120: { generation: 'Blackwell', examples: 'RTX 5090, RTX PRO 6000', since: '12.8' },
  sm_121: { generation: 'Blackwell', examples: 'GB10, DGX Spark', since: '12.9' },
};
