//! A UDP socket on this machine that holds each packet back, as a real network would.

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use ggrs::{Message, NonBlockingSocket};

const LATENCY: Duration = Duration::from_millis(6);
const WAIT_FOR_GUEST: Duration = Duration::from_secs(120);

pub struct Link {
    socket: UdpSocket,
    pub peer: SocketAddr,
    /// Each packet, and when it may go.
    queue: VecDeque<(Instant, Vec<u8>)>,
}

impl Link {
    /// Prints the address to join, and waits for the first to do so.
    pub fn host() -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        println!("join {}", socket.local_addr()?);
        socket.set_read_timeout(Some(WAIT_FOR_GUEST))?;
        let (_, peer) = socket.peek_from(&mut [0; 4096])?;
        Self::new(socket, peer)
    }

    pub fn join(host: SocketAddr) -> io::Result<Self> {
        Self::new(UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?, host)
    }

    fn new(socket: UdpSocket, peer: SocketAddr) -> io::Result<Self> {
        socket.connect(peer)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, peer, queue: VecDeque::new() })
    }
}

impl NonBlockingSocket<SocketAddr> for Link {
    fn send_to(&mut self, message: &Message, _: &SocketAddr) {
        let packet = postcard::to_allocvec(message).ok();
        self.queue.extend(packet.map(|packet| (Instant::now() + LATENCY, packet)));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        while let Some((_, packet)) = self.queue.pop_front_if(|(due, _)| *due <= Instant::now()) {
            // ggrs sends again what is lost.
            let _ = self.socket.send(&packet);
        }
        let (mut messages, mut packet) = (Vec::new(), [0; 4096]);
        while let Ok(length) = self.socket.recv(&mut packet) {
            messages.extend(postcard::from_bytes(&packet[..length]).map(|it| (self.peer, it)));
        }
        messages
    }
}
