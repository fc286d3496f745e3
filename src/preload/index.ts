import { contextBridge, ipcRenderer } from 'electron';
import { BRIDGE_CHANNEL, type Bridge } from '../shared/wire.ts';

const bridge: Bridge = {
  send: (question) => ipcRenderer.send(BRIDGE_CHANNEL, question),
  // Neither the event nor what `on` returns may reach the page: both lead to raw IPC.
  listen: (onAnswer) => void ipcRenderer.on(BRIDGE_CHANNEL, (_event, answer: string) => onAnswer(answer)),
};

contextBridge.exposeInMainWorld('brokerlab', bridge);
